import type { Root } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";
import { type ComponentProps, createContext, use } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

const CITATION = "#source-";
const CiteContext = createContext<((id: string) => void) | undefined>(undefined);

function citations(sourceIds: string[]) {
  const link = (_: string, id: string) =>
    sourceIds.includes(id) && { type: "link" as const, url: CITATION + id, children: [] };
  return (tree: Root) => findAndReplace(tree, [/\[(\d+)\]/g, link], { ignore: ["link"] });
}

function Anchor({ href = "", children }: ComponentProps<"a">) {
  const cite = use(CiteContext);
  if (href.startsWith(CITATION)) {
    const id = href.slice(CITATION.length);
    return (
      <button type="button" className="cite" aria-label={`Source ${id}`} onClick={() => cite?.(id)}>
        {id}
      </button>
    );
  }
  if (!/^(https?|mailto|tel):/i.test(href)) return children;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: Anchor,
  // Loading an image would tell its host whatever a document had talked the model into sending.
  img: ({ alt }) => alt,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  h1: "h3",
  h2: "h3",
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls by keyboard
    <div className="wide" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

/** Text that nobody vouches for: its HTML shows as text, and it loads nothing. */
export function Markdown(props: {
  text: string;
  sourceIds?: string[];
  onCite?: (id: string) => void;
}) {
  return (
    <div className="markdown">
      <CiteContext value={props.onCite}>
        <ReactMarkdown
          remarkPlugins={[remarkGfm, [citations, props.sourceIds ?? []]]}
          components={COMPONENTS}
        >
          {props.text}
        </ReactMarkdown>
      </CiteContext>
    </div>
  );
}
