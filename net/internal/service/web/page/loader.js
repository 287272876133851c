// Downloads the client behind a loading bar, and runs it.
const loading = document.getElementById("loading");
const bar = loading.querySelector("progress");
const heading = loading.querySelector("h1");
const reload = loading.querySelector("button");
const status = document.getElementById("status");

// A download that brings nothing for this long counts as cut.
const stallMilliseconds = 60_000;

// Each way in which the page can end: what happened, and what to do.
const endings = {
  oldBrowser: ["This browser cannot run the game", "It lacks WebAssembly, or is too old. Open this page in a current Firefox, Chrome, Edge or Safari."],
  noWebGL: ["This browser cannot draw the game", "The game needs WebGL 2. Turn on graphics acceleration in the browser's settings and restart it, or try another browser."],
  cut: ["The download was cut short", "Check your connection, then reload the page."],
  unavailable: ["The server did not send the game", "Try again in a moment. If this goes on, tell whoever runs the server."],
  damaged: ["The game's files are damaged", "Reload the page. If this goes on, tell whoever runs the server."],
  failed: ["The game stopped", "Something went wrong in the game itself. Reload the page to carry on."],
  quit: ["The game has ended", "Reload the page to play again."],
};

// Ending is thrown with one of the endings, and the cause for the console.
class Ending extends Error {
  constructor(ending, cause) {
    super(ending[0], { cause });
    this.ending = ending;
  }
}

function checkBrowser() {
  if (!window.WebAssembly || !window.DecompressionStream) throw new Ending(endings.oldBrowser);
  if (!document.createElement("canvas").getContext("webgl2")) throw new Ending(endings.noWebGL);
  if (!window.Go) throw new Ending(endings.cut, "wasm_exec.js did not load");
}

// download returns the compressed client.
async function download() {
  const stall = new AbortController();
  const watch = () => setTimeout(() => stall.abort(), stallMilliseconds);
  let timer = watch();
  try {
    const response = await fetch("client.wasm.gz", { signal: stall.signal });
    if (!response.ok) throw new Ending(endings.unavailable, `status ${response.status}`);
    bar.max = Number(response.headers.get("Content-Length")) || 1;
    const chunks = [];
    const reader = response.body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      chunks.push(read.value);
      bar.value += read.value.length;
      status.textContent = `Loading ${Math.floor(100 * bar.position)}%`;
    }
    return new Blob(chunks);
  } catch (error) {
    throw error instanceof Ending ? error : new Ending(endings.cut, error);
  } finally {
    clearTimeout(timer);
  }
}

async function instantiate(client, go) {
  // Some hosts send a .gz file as an encoding, which the browser has undone already.
  const plain = await client.slice(0, 4).text() === "\0asm";
  const unpacked = plain ? client.stream() : client.stream().pipeThrough(new DecompressionStream("gzip"));
  const response = new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
  try {
    return (await WebAssembly.instantiateStreaming(response, go.importObject)).instance;
  } catch (error) {
    throw new Ending(endings.damaged, error);
  }
}

// commandLine turns a room's link into the client's flags.
function commandLine() {
  const query = new URLSearchParams(location.search);
  const flags = ["client"];
  if (query.has("room")) flags.push(`--join=${location.host}/${query.get("room")}`);
  if (query.has("name")) flags.push(`--name=${query.get("name")}`);
  return flags;
}

// doWithoutGamepads says once what Ebitengine would log on every frame.
function doWithoutGamepads() {
  navigator.getGamepads = () => [];
  const notice = Object.assign(document.createElement("p"), { id: "notice", role: "status" });
  notice.textContent = `This browser offers no gamepads${isSecureContext ? "" : " to a page without HTTPS"}. The keyboard works.`;
  document.body.append(notice);
}

function end([what, remedy]) {
  document.querySelector("canvas")?.remove();
  bar.remove();
  document.title = heading.textContent = what;
  status.textContent = remedy;
  heading.hidden = reload.hidden = false;
  reload.onclick = () => location.reload();
  document.body.append(loading);
}

try {
  checkBrowser();
  const go = new Go();
  const instance = await instantiate(await download(), go);
  let exitCode = 0;
  go.argv = commandLine();
  go.exit = (code) => { exitCode = code; };
  loading.remove();
  if (!navigator.getGamepads) doWithoutGamepads();
  await go.run(instance);
  end(exitCode ? endings.failed : endings.quit);
} catch (error) {
  console.error(error, error.cause ?? "");
  end(error.ending ?? endings.failed);
}
