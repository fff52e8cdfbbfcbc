import { Box, Button, Group, Text, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { IconArrowBackUp, IconPencil, IconTrash } from "@tabler/icons-react";
import { useEffect, useRef, useState } from "react";
import { Confirmation } from "@/components/Confirmation";
import { IconButton } from "@/components/IconButton";
import { Loaded } from "@/components/Loaded";
import { MomentLink } from "@/components/MomentLink";
import { Section } from "@/components/Section";
import { api, byId, unwrap } from "@/lib/api/client";
import type { Comment, CommentRequest } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatTimestamp } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import { useComments } from "./api";
import classes from "./Reviews.module.css";
import { rangeOf } from "./wording";

const PLAYED = 5; // seconds, from a comment on a moment

const add = (body: CommentRequest) => unwrap(api.POST("/api/v1/comments/", { body }));

interface CommentsProps {
  caseId: string;
  /** Where a new comment goes: the chosen range, or else the playhead. */
  place: { start: number; end: number | null };
  /** Called as the user begins to write, so that the moment stays put. */
  onWrite: () => void;
}

export function Comments({ caseId, place, onWrite }: CommentsProps) {
  const [query, change] = useUrlState();
  const wanted = query.get("comment");
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (wanted !== "new") return;
    box.current?.querySelector("textarea")?.focus();
    change({ comment: null });
  }, [wanted, change]);
  return (
    <div className="rows">
      <Section title="Comments">
        <Box ref={box} mt={6} onFocus={onWrite}>
          <Writing
            label={`Comment ${place.end === null ? "at" : "on"} ${rangeOf(place)}`}
            verb="Comment"
            save={(text) => add({ case: caseId, text, ...place })}
          />
        </Box>
      </Section>
      <Loaded query={useComments(caseId)} lines={2}>
        {(comments) =>
          comments
            .filter(({ parent }) => !parent)
            .toSorted((one, other) => one.start! - other.start!)
            .map((first) => (
              <Thread
                key={first.id}
                first={first}
                replies={comments.filter(({ parent }) => parent === first.id)}
                isWanted={first.id === wanted}
              />
            ))
        }
      </Loaded>
    </div>
  );
}

function Thread({ first, replies, isWanted }: { first: Comment; replies: Comment[]; isWanted: boolean }) {
  const [isReplying, setReplying] = useState(false);
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isWanted) box.current?.scrollIntoView({ block: "nearest" });
  }, [isWanted]);
  return (
    <Box component="article" ref={box} p="8px 16px" className={classes.thread} aria-current={isWanted}>
      <Said comment={first} onReply={() => setReplying(true)} />
      <Box pl="lg">
        {replies.map((reply) => (
          <Said key={reply.id} comment={reply} />
        ))}
        {isReplying && (
          <Writing
            label="Your reply"
            verb="Send"
            save={(text) => add({ case: first.case, parent: first.id, text })}
            onClose={() => setReplying(false)}
          />
        )}
      </Box>
    </Box>
  );
}

function Said({ comment, onReply }: { comment: Comment; onReply?: () => void }) {
  const { id, start, end, text, author, author_name, created_at, edited_at } = comment;
  const { id: user, isAdmin } = useSession();
  const [doing, setDoing] = useState<"edit" | "delete" | null>(null);
  const close = () => setDoing(null);
  return (
    <Box mb={4}>
      <Group gap="0 8px" mih={28}>
        {start !== null && (
          <MomentLink start={start} end={end ?? start + PLAYED}>
            {rangeOf(comment)}
          </MomentLink>
        )}
        <Text size="sm" fw={600}>
          {author_name}
        </Text>
        <Text size="xs" c="dimmed">
          {formatTimestamp(created_at)}
          {edited_at && " · edited"}
        </Text>
        <Group gap={0} ml="auto">
          {onReply && <IconButton label="Reply" icon={IconArrowBackUp} onClick={onReply} />}
          {author === user && (
            <IconButton label="Edit the comment" icon={IconPencil} onClick={() => setDoing("edit")} />
          )}
          {text && (author === user || isAdmin) && (
            <IconButton label="Delete the comment" icon={IconTrash} onClick={() => setDoing("delete")} />
          )}
        </Group>
      </Group>
      {doing === "edit" ? (
        <Writing
          label="Your comment"
          verb="Save"
          initial={text}
          save={(text) => unwrap(api.PATCH("/api/v1/comments/{id}/", { ...byId(id), body: { text } }))}
          onClose={close}
        />
      ) : (
        <Text size="sm" c={text ? undefined : "dimmed"} className={classes.words}>
          {text || "This comment was deleted."}
        </Text>
      )}
      {doing === "delete" && (
        <Confirmation
          title="Delete this comment?"
          verb="Delete"
          action={() => unwrap(api.DELETE("/api/v1/comments/{id}/", byId(id)))}
          onClose={close}
        >
          Any replies to it are kept.
        </Confirmation>
      )}
    </Box>
  );
}

interface WritingProps {
  label: string;
  verb: string;
  initial?: string;
  save: (text: string) => Promise<unknown>;
  onClose?: () => void;
}

function Writing({ label, verb, initial = "", save, onClose }: WritingProps) {
  const [text, setText] = useState(initial);
  const saving = useMutation({ mutationFn: save, onSuccess: () => (onClose ? onClose() : setText("")) });
  const send = () => text.trim() && !saving.isPending && saving.mutate(text);
  return (
    <Group gap="xs" align="flex-end" justify="flex-end">
      <Textarea
        aria-label={label}
        placeholder={label}
        flex="1 1 220px"
        autosize
        maxLength={5000}
        autoFocus={Boolean(onClose)}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && send()}
      />
      {onClose && (
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
      )}
      <Button disabled={!text.trim()} loading={saving.isPending} onClick={send}>
        {verb}
      </Button>
    </Group>
  );
}
