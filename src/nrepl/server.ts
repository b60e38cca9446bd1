import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { finished } from "node:stream";
import { Decoder, type Dictionary, encode, MalformedMessage } from "./bencode.ts";
import { type EngineSetup, Evaluations } from "./evaluations.ts";
import { perform } from "./operations.ts";
import { type Connection, Request } from "./request.ts";

/** Whoever connects can run any code, so only this machine may. */
export const host = "127.0.0.1";

export interface NreplServer {
  readonly port: number;
  close(): Promise<void>;
}

export interface ServerOptions extends EngineSetup {
  /** 0 for any free one. */
  readonly port: number;
  readonly onMalformed: (reason: string) => void;
}

export async function startServer(options: ServerOptions): Promise<NreplServer> {
  const evaluations = new Evaluations(options);
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true, allowHalfOpen: true }, (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
    serve(socket, evaluations, options.onMalformed);
  });
  await once(server.listen(options.port, host), "listening");
  evaluations.start();
  return {
    port: (server.address() as AddressInfo).port,
    async close(): Promise<void> {
      server.close();
      for (const socket of sockets) socket.destroy();
      await evaluations.close();
    },
  };
}

function serve(socket: Socket, evaluations: Evaluations, onMalformed: (reason: string) => void): void {
  const decoder = new Decoder();
  let unfinished = 0;
  const endIfIdle = (): void => {
    if (socket.readableEnded && unfinished === 0) socket.end();
  };
  const send = (response: Dictionary): void => {
    if (socket.writable) socket.write(encode(response));
    if (Array.isArray(response.status) && response.status.includes("done")) unfinished--;
    endIfIdle();
  };
  const connection: Connection = { send, listeners: new Map() };
  evaluations.connections.add(connection);
  socket.on("close", () => evaluations.connections.delete(connection));
  socket.on("error", () => socket.destroy());
  // A client that has said all that it will may still be listening.
  socket.on("end", endIfIdle);
  finished(socket, { writable: false }, () =>
    evaluations.disown((job) => job.request.connection === connection),
  );
  socket.on("data", (chunk: Buffer) => {
    try {
      for (const message of decoder.push(chunk)) {
        if (typeof message !== "object" || Array.isArray(message))
          throw new MalformedMessage("it is not a dictionary");
        const request = new Request(message as Dictionary, connection);
        unfinished++;
        void perform(request, evaluations);
      }
    } catch (error) {
      if (!(error instanceof MalformedMessage)) throw error;
      onMalformed(error.message);
      socket.destroy();
    }
  });
}
