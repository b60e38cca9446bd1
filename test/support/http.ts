import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { connect, type Socket } from "node:net";

export interface StartedServer {
  readonly child: ChildProcess;
  readonly port: number;
  /** What it has written to standard error. */
  readonly log: () => string;
}

/** Starts a program whose first output ends in the port that it listens on. */
export async function startServer(command: string, args: readonly string[]): Promise<StartedServer> {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"] });
  let log = "";
  child.stderr.on("data", (data) => {
    log += data;
  });
  const [first] = await Promise.race([once(child.stdout, "data"), once(child, "close")]);
  const port = Number(/(\d+)\s*$/.exec(first instanceof Buffer ? first.toString() : "")?.[1]);
  if (!port) throw new Error(`the server did not start: ${log}`);
  return { child, port, log: () => log };
}

export interface Conversation {
  readonly socket: Socket;
  /** All that has come, a character for each byte, once it holds the text. */
  readonly until: (text: string) => Promise<string>;
  /** All that came before the connection closed. */
  readonly ended: Promise<string>;
}

/** Opens a connection on loopback, and sends a character of `text` for each byte. */
export function converse(port: number, text: string): Conversation {
  const socket = connect(port, "127.0.0.1").setEncoding("latin1").setNoDelay();
  let received = "";
  socket.on("data", (data) => {
    received += data;
  });
  // A reset shows as a close with less received.
  socket.on("error", () => undefined);
  socket.write(text, "latin1");
  const ended = new Promise<string>((resolve) => socket.on("close", () => resolve(received)));
  const until = async (wanted: string): Promise<string> => {
    while (!received.includes(wanted) && !socket.closed) await Promise.race([once(socket, "data"), ended]);
    return received;
  };
  return { socket, until, ended };
}
