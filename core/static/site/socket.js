const GONE = 4404;

/** @param {string} path */
export function socketAddress(path) {
  return `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
}

/** A page's socket. It opens again when it is lost, unless the server says that its subject is gone. */
export class Follower {
  /**
   * @param {() => string} path Asked at each opening.
   * @param {(text: string) => void} onMessage
   * @param {() => void} [onGone]
   */
  constructor(path, onMessage, onGone) {
    this.path = path;
    this.onMessage = onMessage;
    this.onGone = onGone;
    this.failures = 0;
    this.retry = 0;
    this.socket = this.open();
  }

  get isOpen() {
    return this.socket.readyState === WebSocket.OPEN;
  }

  open() {
    const socket = new WebSocket(socketAddress(this.path()));
    socket.onopen = () => (this.failures = 0);
    socket.onmessage = ({ data }) => this.onMessage(data);
    socket.onclose = ({ code }) => {
      const wait = Math.min(15000, 500 * 2 ** this.failures++) * (0.5 + Math.random());
      if (code === GONE) this.onGone?.();
      else this.retry = setTimeout(() => (this.socket = this.open()), wait);
    };
    return socket;
  }

  close() {
    clearTimeout(this.retry);
    this.socket.onclose = null;
    this.socket.close();
  }
}
