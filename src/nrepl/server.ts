import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { Decoder, type Dictionary, encode, MalformedMessage } from "./bencode.ts";
import { type EngineSetup, Evaluations } from "./evaluations.ts";
import { perform } from "./operations.ts";
import { Request } from "./request.ts";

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
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
    serve(socket, evaluations, options.onMalformed);
  });
  await once(server.listen(options.port, host), "listening");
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
  const requests = new WeakSet<Request>();
  const send = (response: Dictionary): void => {
    if (socket.writable) socket.write(encode(response));
  };
  socket.on("error", () => socket.destroy());
  // Nobody is left to stop this client's code, or to give it input, and it would hold up all the others.
  socket.on("close", () => evaluations.stop((job) => requests.has(job.request)));
  socket.on("data", (chunk: Buffer) => {
    try {
      for (const message of decoder.push(chunk)) {
        if (typeof message !== "object" || Array.isArray(message))
          throw new MalformedMessage("it is not a dictionary");
        const request = new Request(message as Dictionary, send);
        requests.add(request);
        void perform(request, evaluations);
      }
    } catch (error) {
      if (!(error instanceof MalformedMessage)) throw error;
      onMalformed(error.message);
      socket.destroy();
    }
  });
}
