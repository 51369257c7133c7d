import { type KeyboardEvent, useState } from "react";
import { IconButton } from "../../ui/Icon";

export function Composer(props: {
  ready: boolean;
  onAsk: (text: string) => Promise<boolean>;
  onStop?: () => void;
}) {
  const [text, setText] = useState("");
  const canSend = props.ready && text.trim() !== "";

  async function send() {
    if (!canSend) return;
    setText("");
    if (!(await props.onAsk(text.trim()))) setText((since) => `${text}\n${since}`.trim());
  }

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <div className="composer row">
      <textarea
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
