// Sends dropped or chosen files with their folders, and shows how far it has come.

const form = document.querySelector("[data-upload]");
const part = (name) => form.querySelector(`[data-${name}]`);
const settle = (call) => new Promise(call);

async function walk(entry) {
  if (entry.isFile) return [[entry.fullPath, await settle(entry.file.bind(entry))]];
  const reader = entry.createReader();
  const children = [];
  // A reader gives a hundred entries at a time, and then none.
  for (let batch; (batch = await settle(reader.readEntries.bind(reader))).length; ) {
    children.push(...batch);
  }
  return (await Promise.all(children.map(walk))).flat();
}

async function dropped({ items }) {
  const found = [...items]
    .filter((item) => item.kind === "file")
    .map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? walk(entry) : [[file.name, file]];
    });
  return (await Promise.all(found)).flat();
}

function post(files) {
  const body = new FormData();
  body.append("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  body.append("paths", JSON.stringify(files.map(([path]) => path)));
  files.forEach(([, file], number) => body.append(`file-${number}`, file, "file"));
  // Unlike fetch, this reports the progress of an upload.
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => {
    form.querySelector("progress").value = loaded / total;
  };
  return new Promise((resolve) => {
    request.onloadend = () => {
      // A failure of the disk or the database is explained in `detail`, as in the API.
      const { url, error, detail } = request.response ?? {};
      resolve(url ? { url } : { error: error ?? detail ?? form.dataset.failed });
    };
    request.send(body);
  });
}

function objection(files) {
  const { maxBytes, maxFiles, noFiles, tooLarge, tooMany } = form.dataset;
  if (!files.length) return noFiles;
  if (files.length > Number(maxFiles)) return tooMany;
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > Number(maxBytes)) return tooLarge;
}

function show({ sending = false, error = "" }) {
  part("choosing").hidden = sending;
  part("sending").hidden = !sending;
  part("error").hidden = !error;
  part("error").textContent = error;
}

async function send(gathering) {
  if (!part("sending").hidden) return;
  show({ sending: true });
  const answer = await Promise.resolve(gathering)
    // Hidden files, such as a clone's .git, are nobody's text.
    .then((files) => files.filter(([path]) => !/(^|\/)\./.test(path)))
    .then((files) => (objection(files) ? { error: objection(files) } : post(files)))
    .catch(() => ({ error: form.dataset.failed }));
  form.reset();
  if (answer.url) location.assign(answer.url);
  else show(answer);
}

if (form) {
  form.addEventListener("change", ({ target }) => {
    send([...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
  });
  // The whole page takes a drop: a miss would have the browser open the file instead.
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("over", type === "dragover");
      if (type === "drop") send(dropped(event.dataTransfer));
    });
  }
  window.addEventListener("pageshow", ({ persisted }) => persisted && show({}));
}
