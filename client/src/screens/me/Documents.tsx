import { useQuery } from "@tanstack/react-query";
import { allPages, api, type Schema } from "../../api/client";
import { upload } from "../../api/supabase";
import { useWrite } from "../../api/write";
import { count } from "../../lib/format";
import { useUserId } from "../../lib/stored";
import { FileButton } from "../../ui/fields";
import { Failure, Loaded } from "../../ui/Loaded";
import { Empty } from "../../ui/Screen";
import { Confirm } from "../../ui/Sheet";

type Document = Schema["DocumentStatus"];

const POLL_MS = 1500;
const isBeingRead = ({ status }: Document) => status === "pending" || status === "processing";

function describe(document: Document) {
  return isBeingRead(document) ? "Reading…" : `Ready, in ${count(document.chunk_count, "passage")}`;
}

export function Documents() {
  const userId = useUserId();
  const documents = useQuery({
    queryKey: ["documents"],
    queryFn: () =>
      allPages(({ params }) =>
        api.GET("/v1/documents", { params: { query: { ...params.query, scope: "mine" } } }),
      ),
    refetchInterval: ({ state }) => (state.data?.some(isBeingRead) ? POLL_MS : false),
  });
  const add = useWrite(async (files: File[]) => {
    const results = await Promise.allSettled(
      files.map((file) => upload("athlete-documents", userId, file)),
    );
    return results.flatMap((result) =>
      result.status === "rejected" ? [result.reason as Error] : [],
    );
  });
  const remove = (document_id: string) =>
    api.DELETE("/v1/documents/{document_id}", { params: { path: { document_id } } });

  return (
    <section className="card">
      <Loaded query={documents}>
        {(items) =>
          items.length ? (
            <ul className="list" aria-live="polite">
              {items.map((document) => (
                <li key={document.id} className="row">
                  <span className="grow">
                    <strong>{document.name}</strong>
                    <small className={document.error ? "worse" : ""}>
                      {document.error ?? describe(document)}
                    </small>
                    {document.notice && <small>{document.notice}</small>}
                  </span>
                  <Confirm
                    compact
                    label={`Delete ${document.name}`}
                    confirm="Delete document"
                    action={() => remove(document.id)}
                  >
                    The coach will no longer find it.
                  </Confirm>
                </li>
              ))}
            </ul>
          ) : (
            <Empty icon="file" title="No documents yet">
              Add your own programme or your physio’s notes. Only your chats can find them.
            </Empty>
          )
        }
      </Loaded>
      {add.data?.map((error, index) => (
        <Failure key={index} error={error} />
      ))}
      <FileButton
        multiple
        label={add.isPending ? "Uploading…" : "Add documents"}
        disabled={add.isPending}
        onFiles={add.mutate}
      />
      <small>PDF, Word, Excel, CSV, Markdown, HTML or text.</small>
    </section>
  );
}
