// Downloads the client behind a loading bar, and runs it.
const loading = document.getElementById("loading");
const bar = loading.querySelector("progress");
const status = document.getElementById("status");

async function download() {
  const response = await fetch("client.wasm.gz");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  bar.max = Number(response.headers.get("Content-Length")) || 1;
  const counter = new TransformStream({
    transform(chunk, next) {
      bar.value += chunk.length;
      status.textContent = `Loading ${Math.floor(100 * bar.position)}%`;
      next.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

// commandLine turns a room's link into the client's flags.
function commandLine() {
  const query = new URLSearchParams(location.search);
  const flags = ["client"];
  if (query.has("room")) flags.push(`--join=${location.host}/${query.get("room")}`);
  if (query.has("name")) flags.push(`--name=${query.get("name")}`);
  return flags;
}

function stop(message) {
  document.querySelector("canvas")?.remove();
  bar.remove();
  status.textContent = message;
  document.body.append(loading);
}

try {
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(download(), go.importObject);
  let exitCode = 0;
  go.argv = commandLine();
  go.exit = (code) => { exitCode = code; };
  loading.remove();
  await go.run(instance);
  stop(exitCode ? "The game stopped with an error. The browser's console has the cause." : "The game has ended. Reload the page to play again.");
} catch (error) {
  stop(`The game could not start: ${error.message}`);
}
