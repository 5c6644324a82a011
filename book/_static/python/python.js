// Calls our Python functions, in a worker that starts at the first call and is replaced at need.
import { download } from "./download.js";
import { language, runtime } from "./site.js";

const SECONDS_TO_START = 180;

const WORDS = {
  en: {
    downloading: (done, total) => `Fetching Python, once only: ${done} of ${total} MB…`,
    starting: "Starting Python…",
    running: "Running…",
    unavailable: "This copy of the book was built without Python. Use the notebook instead.",
    download: "Python could not be downloaded. Check your connection, and try again.",
    start: "Python could not start in this browser. Try again, or use the notebook.",
    timeout: (seconds) => `Stopped after ${seconds} seconds. Is there a loop that never ends?`,
    stopped: "Stopped.",
    crashed: "Python stopped: the code may have used too much memory, or recursed too deeply.",
    raised: "The page's own Python code failed.",
  },
  es: {
    downloading: (done, total) => `Descargando Python, solo esta vez: ${done} de ${total} MB…`,
    starting: "Iniciando Python…",
    running: "Ejecutando…",
    unavailable: "Esta copia del libro se generó sin Python. Usa el cuaderno.",
    download: "No se pudo descargar Python. Comprueba la conexión y vuelve a intentarlo.",
    start: "Python no pudo iniciarse en este navegador. Vuelve a intentarlo o usa el cuaderno.",
    timeout: (seconds) => `Detenido tras ${seconds} segundos. ¿Hay un bucle que no termina?`,
    stopped: "Detenido.",
    crashed: "Python se detuvo: quizá el código agotó la memoria o anidó demasiadas llamadas.",
    raised: "Falló el código Python de la propia página.",
  },
};
const words = WORDS[language];

/** A call that gave no result. Its `kind` is a key of WORDS, and its message is for the reader. */
export class PythonFailure extends Error {
  constructor(kind, { message = words[kind], detail = "" } = {}) {
    super(message);
    Object.assign(this, { kind, detail });
  }
}

let files; // kept, so that a restart needs no network
let python; // {worker, ready}
let lastCall = Promise.resolve();

/** Sends one message, and waits for the answer. */
function ask(worker, message, { seconds, onPrint }) {
  let timer;
  return new Promise((resolve, reject) => {
    const late = () => reject(new PythonFailure("timeout", { message: words.timeout(seconds) }));
    timer = setTimeout(late, 1000 * seconds);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new PythonFailure("crashed", { detail: event.message }));
    };
    worker.onmessage = ({ data }) => {
      if ("printed" in data) onPrint?.(data.printed);
      else if (data.failure) reject(new PythonFailure(data.failure, data));
      else resolve(data);
    };
    worker.postMessage(message);
  }).finally(() => clearTimeout(timer));
}

function started() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const ready = ask(worker, { files, language }, { seconds: SECONDS_TO_START }).then(
    () => null,
    ({ detail }) => new PythonFailure("start", { detail }),
  );
  return { worker, ready };
}

/** A running Python cannot be interrupted, only ended. Its successor starts at once. */
function replace() {
  python.worker.terminate();
  python = started();
}

async function fetchFiles(signal, onStatus) {
  const megabytes = (bytes) => Math.round(bytes / 1e6);
  const onProgress = (done, total) => {
    const text = words.downloading(megabytes(done), megabytes(total));
    onStatus({ stage: "downloading", text, fraction: done / total });
  };
  const failed = new AbortController(); // one file's failure ends the others' downloads
  signal.addEventListener("abort", () => failed.abort());
  try {
    files = await download({ signal: failed.signal, onProgress });
  } catch (error) {
    failed.abort();
    throw new PythonFailure("download", { detail: error.message });
  }
}

async function perform(message, { seconds, signal, onStatus, onPrint }, stopped) {
  if (!runtime) throw new PythonFailure("unavailable");
  if (signal.aborted) return stopped;
  if (!files) {
    onStatus({ stage: "starting", text: words.starting });
    await fetchFiles(signal, onStatus);
  }
  python ??= started();
  if (!python.isUp) {
    onStatus({ stage: "starting", text: words.starting });
    const failure = await Promise.race([python.ready, stopped]);
    if (failure) {
      python.worker.terminate();
      python = null;
      throw failure;
    }
    python.isUp = true;
  }
  onStatus({ stage: "running", text: words.running });
  try {
    const answer = await Promise.race([ask(python.worker, message, { seconds, onPrint }), stopped]);
    if (answer.isSpent) replace();
    return answer.result;
  } catch (failure) {
    if (failure.kind !== "raised") replace();
    throw failure;
  }
}

/**
 * Calls "module.function" with these values, after the calls before it, and resolves to its result.
 * Rejects with a PythonFailure; calling again is the retry.
 *
 * @param {number} options.seconds - The time limit, which leaves out the time that Python takes to start.
 * @param {AbortSignal} options.signal - Stops the call, whether it is waiting or running.
 * @param {Function} options.onStatus - Gets {stage, text, fraction}; only a download has a fraction.
 * @param {Function} options.onPrint - Gets each piece of text as Python prints it.
 */
export function callPython(name, values = [], options = {}) {
  const { seconds = 10, signal = new AbortController().signal, onStatus, onPrint } = options;
  const stopped = new Promise((_, reject) => {
    const stop = () => reject(new PythonFailure("stopped"));
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
  });
  const report = (status) => signal.aborted || onStatus?.(status);
  const settings = { seconds, signal, onStatus: report, onPrint };
  const call = lastCall.then(() => perform({ name, values }, settings, stopped));
  lastCall = call.catch(() => {});
  return Promise.race([stopped, call]);
}
