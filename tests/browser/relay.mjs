// A relay between browsers and a server on loopback, which can be cut without a word.
import { once } from "node:events";
import { connect, createServer } from "node:net";

const LOOPBACK = "127.0.0.1";

export async function freePort() {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  await once(server, "close");
  return port;
}

export class Relay {
  /** While this is set, connections stay open and every byte is lost. */
  isCut = false;
  #sockets = new Set();
  #server = createServer((client) => this.#join(client));
  #target;

  static async to(port) {
    const relay = new Relay();
    relay.#target = port;
    relay.#server.listen(0, LOOPBACK);
    await once(relay.#server, "listening");
    return relay;
  }

  get link() {
    return `http://${LOOPBACK}:${this.#server.address().port}/`;
  }

  #join(client) {
    const server = connect(this.#target, LOOPBACK);
    this.#pump(client, server);
    this.#pump(server, client);
  }

  #pump(from, to) {
    this.#sockets.add(from);
    from.on("data", (bytes) => {
      if (!this.isCut) to.write(bytes);
    });
    from.on("close", () => {
      if (!this.isCut) to.end();
    });
    // A reset is followed by "close".
    from.on("error", () => {});
  }

  close() {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }
}
