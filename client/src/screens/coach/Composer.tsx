import { type KeyboardEvent, useRef } from "react";
import { useDraft } from "../../lib/stored";
import { IconButton } from "../../ui/Icon";

export function Composer(props: {
  ready: boolean;
  onAsk: (text: string) => Promise<boolean>;
  onStop?: () => void;
}) {
  const [text, setText] = useDraft("message");
  const box = useRef<HTMLTextAreaElement>(null);
  const canSend = props.ready && text.trim() !== "";

  async function send() {
    if (!canSend) return;
    setText("");
    const answered = await props.onAsk(text.trim());
    // Leaving the chat also ends the wait, and the question has gone all the same.
    if (!answered && box.current) setText(`${text}\n${box.current.value}`.trim());
  }

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <div className="composer row">
      <textarea
        ref={box}
        className="grow"
        aria-label="Message"
        placeholder="Ask, or log a workout"
        rows={1}
        enterKeyHint="send"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={sendOnEnter}
      />
      {props.onStop ? (
        <IconButton icon="stop" label="Stop" className="primary" onClick={props.onStop} />
      ) : (
        <IconButton
          icon="send"
          label="Send"
          className="primary"
          disabled={!canSend}
          onClick={send}
        />
      )}
    </div>
  );
}
