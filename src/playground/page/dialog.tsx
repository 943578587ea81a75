import { type ReactNode, type Ref, useEffect, useRef } from "react";
import { createPortal } from "react-dom";

interface Props {
  title?: string;
  close?: string;
  submit?: string;
  isDangerous?: boolean;
  form?: Ref<HTMLFormElement>;
  onClose(): void;
  onSubmit(): void;
  children: ReactNode;
}

export function Dialog({ title, close = "Close", submit, isDangerous, form, onClose, onSubmit, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  // A confirmation can open over a modal, and React passes its events up to that one.
  const handledBy = (handle: () => void) => (event: { preventDefault(): void; stopPropagation(): void }) => {
    event.preventDefault();
    event.stopPropagation();
    handle();
  };
  return createPortal(
    <dialog ref={dialog} aria-label={title} onCancel={handledBy(onClose)}>
      <form ref={form} onSubmit={handledBy(onSubmit)}>
        <h2>{title}</h2>
        <div className="dialog-body">{children}</div>
        <footer>
          <button type="button" className="button" onClick={onClose}>
            {close}
          </button>
          {submit && (
            <button type="submit" className={`button ${isDangerous ? "danger" : "primary"}`}>
              {submit}
            </button>
          )}
        </footer>
      </form>
    </dialog>,
    document.body,
  );
}
