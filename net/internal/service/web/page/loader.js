// Downloads the client behind a loading bar, and runs it.
const loading = document.getElementById("loading");
const bar = loading.querySelector("progress");
const heading = loading.querySelector("h1");
const reload = loading.querySelector("button");
const status = document.getElementById("status");

// A download that brings nothing for this long counts as cut.
const stallMilliseconds = 60_000;

// The server fills this in from the engine's catalogue: for each language's tag, what to say for the English.
const builtInWords = {};
const wordsKey = `mullion-words${location.pathname}`;

// firstSpoken returns the language that the game last spoke here, or else the best of the browser's.
function firstSpoken() {
  try {
    const stored = JSON.parse(localStorage.getItem(wordsKey));
    if (stored?.version === 1 && stored.words && Intl.getCanonicalLocales(stored.tag).length) return stored;
  } catch { /* storage is blocked, or holds something else */ }
  const tag = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase()).find((tag) => tag in builtInWords) ?? "en";
  return { tag, words: builtInWords[tag] };
}

let spoken = firstSpoken();
const say = (english) => spoken.words[english] ?? english;

// The running game translates these words into its player's language, which may be one of the game's own.
window.mullionWords = {
  english: Object.keys(builtInWords.en),
  keyboardName: () => say("The game's keyboard"),
  speak(tag, words) {
    spoken = { version: 1, tag, words };
    document.documentElement.lang = tag;
    try {
      localStorage.setItem(wordsKey, JSON.stringify(spoken));
    } catch { /* the game says so itself */ }
  },
};

// Each way in which the page can end: what happened, and what to do.
const endings = {
  oldBrowser: () => [say("This browser cannot run the game"), say("It lacks WebAssembly, or is too old. Open this page in a current Firefox, Chrome, Edge or Safari.")],
  noWebGL: () => [say("This browser cannot draw the game"), say("The game needs WebGL 2. Turn on graphics acceleration in the browser's settings and restart it, or try another browser.")],
  cut: () => [say("The download was cut short"), say("Check your connection, then reload the page.")],
  unavailable: () => [say("The server did not send the game"), say("Try again in a moment. If this goes on, tell whoever runs the server.")],
  damaged: () => [say("The game's files are damaged"), say("Reload the page. If this goes on, tell whoever runs the server.")],
  failed: () => [say("The game stopped"), say("Something went wrong in the game itself. Reload the page to carry on.")],
  quit: () => [say("The game has ended"), say("Reload the page to play again.")],
};

// Ending is thrown with one of the endings, and the cause for the console.
class Ending extends Error {
  constructor(ending, cause) {
    super(ending()[0], { cause });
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
      status.textContent = `${say("Loading")} ${(Math.floor(100 * bar.position) / 100).toLocaleString(spoken.tag, { style: "percent" })}`;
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
  notice.textContent = isSecureContext
    ? say("This browser offers no gamepads. The keyboard works.")
    : say("This browser offers no gamepads to a page without HTTPS. The keyboard works.");
  document.body.append(notice);
}

function end(ending) {
  const [what, remedy] = ending();
  document.querySelector("canvas")?.remove();
  bar.remove();
  document.title = heading.textContent = what;
  status.textContent = remedy;
  reload.textContent = say("Reload");
  heading.hidden = reload.hidden = false;
  reload.onclick = () => location.reload();
  document.body.append(loading);
}

document.documentElement.lang = spoken.tag;
status.textContent = say("Loading");
if (document.title === "Loading…") document.title = `${say("Loading")}…`;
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
