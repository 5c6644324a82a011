// Python's thread. Its first message brings the files; each later one is a call.
const MOST_BYTES = 2 ** 30;
const PAGE_BYTES = 2 ** 16;

// Refused more memory, Python raises MemoryError. Given all it asks for, it could end the tab.
const { grow } = WebAssembly.Memory.prototype;
let heapBytes = 0;
WebAssembly.Memory.prototype.grow = function (pages) {
  const wanted = this.buffer.byteLength + pages * PAGE_BYTES;
  if (wanted > MOST_BYTES) throw new RangeError("Too much memory");
  heapBytes = wanted;
  return grow.call(this, pages);
};

async function start({ files, language }) {
  const address = (name, type) => URL.createObjectURL(new Blob([files.get(name)], { type }));
  const module = (name) => import(address(name, "text/javascript"));
  // Pyodide asks for its files by address. These are at hand, and it may have no others.
  self.fetch = async (wanted) => {
    const file = files.get(String(wanted).split("/").pop());
    if (!file) throw new TypeError(`${wanted} is not part of this page's Python`);
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  const { loadPyodide } = await module("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: new URL(".", location.href).href,
    createPyodideModule: (await module("pyodide.asm.mjs")).default,
  });
  for (const [name, file] of files) {
    if (name.endsWith(".whl") || name === "book.zip") {
      const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
      pyodide.unpackArchive(await file.arrayBuffer(), "zip", { extractDir });
    }
  }
  const decoder = new TextDecoder();
  const write = (bytes) => {
    postMessage({ printed: decoder.decode(bytes, { stream: true }) });
    return bytes.length;
  };
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  pyodide.pyimport("lecturelib").set_language(language);
  const { call } = pyodide.pyimport("bridge");

  return ({ name, values }) => {
    const given = pyodide.toPy(values);
    let result;
    try {
      result = call(name, given);
      const options = { dict_converter: Object.fromEntries, create_pyproxies: false };
      return result?.toJs ? result.toJs(options) : result;
    } finally {
      given.destroy();
      result?.destroy?.();
    }
  };
}

// WebAssembly never gives memory back, so a swollen Python asks to be replaced.
const isSpent = () => heapBytes > MOST_BYTES / 2;

let call;
onmessage = async ({ data }) => {
  try {
    const result = call ? call(data) : void (call = await start(data));
    postMessage({ result, isSpent: isSpent() });
  } catch (error) {
    const isRaised = error?.name === "PythonError" && !error.pyodide_fatal_error && !isSpent();
    postMessage({ failure: isRaised ? "raised" : "crashed", detail: String(error?.message) });
  }
};
