import { type KeyboardEvent, useRef, useState } from "react";
import type { Snapshot } from "../protocol.ts";
import { type Place, useSession } from "./session.ts";

const UNFINISHED_NAME = /(?<!\S)[@#]\w*$|^\/\w*$/;

function completionsOf(text: string, { people, channels }: Snapshot): string[] {
  const start = UNFINISHED_NAME.exec(text)?.[0].toLowerCase();
  const names = [
    "@Nudge",
    ...people.map(({ name }) => `@${name}`),
    ...channels.filter(({ kind }) => kind === "channel").map(({ name }) => `#${name}`),
    "/nudge",
  ];
  return names.filter((name) => start && name.toLowerCase().startsWith(start) && name.length > start.length);
}

function encoded(file: File): Promise<{ name: string; mimetype: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    const mimetype = file.type || "text/plain";
    reader.onload = () => resolve({ name: file.name, mimetype, base64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export function Composer({ place, label, hint }: { place: Place; label: string; hint: string }) {
  const { snapshot, act } = useSession();
  const [text, setText] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  const box = useRef<HTMLTextAreaElement>(null);
  const completions = completionsOf(text, snapshot);
  const isEmpty = !text.trim() && files.length === 0;

  function complete(name: string) {
    setText(text.replace(UNFINISHED_NAME, `${name} `));
    box.current?.focus();
  }

  async function send() {
    if (isEmpty) return;
    setText("");
    setFiles([]);
    const isSent = await act({ type: "write", ...place, text, files: await Promise.all(files.map(encoded)) });
    if (!isSent) setText((typedSince) => typedSince || text);
  }

  function onKeyDown(event: KeyboardEvent) {
    const isEnter = event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing;
    const [completion] = completions;
    if (!isEnter && !(completion && event.key === "Tab")) return;
    event.preventDefault();
    if (completion) complete(completion);
    else void send();
  }

  return (
    <div className="composer">
      {completions.length > 0 && (
        <div className="completions">
          {completions.map((name) => (
            <button type="button" key={name} onClick={() => complete(name)}>
              {name}
            </button>
          ))}
        </div>
      )}
      <textarea
        ref={box}
        rows={1}
        aria-label={label}
        placeholder={label + hint}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
      />
      <footer>
        <label className="icon-button" title="Attach files">
          +
          <input
            type="file"
            multiple
            aria-label="Attach files"
            value=""
            onChange={({ target }) => setFiles([...files, ...(target.files ?? [])])}
          />
        </label>
        {files.length > 0 && (
          <button type="button" className="attached" title="Remove" onClick={() => setFiles([])}>
            {files.map(({ name }) => name).join(", ")} ×
          </button>
        )}
        <button type="button" className="button primary" disabled={isEmpty} onClick={send}>
          Send
        </button>
      </footer>
    </div>
  );
}
