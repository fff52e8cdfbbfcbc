import { Kbd, UnstyledButton } from "@mantine/core";
import { LabelName } from "@/components/LabelName";
import type { Label } from "@/lib/api/schema";
import { useStore } from "@/lib/store";
import type { Editor } from "./editor";
import classes from "./Editor.module.css";
import { NO_ACTIVITY_KEY } from "./keys";

const NO_ACTIVITY = { id: null, name: "No activity", key: NO_ACTIVITY_KEY, colour: undefined, description: "" };
const LONGEST_CODE = 4; // letters; a name such as G12 needs its description

/** The labels, each with its key, to press or to tap. */
export function Palette({ editor, labels }: { editor: Editor; labels: Label[] }) {
  const active = useStore(editor.pen, ({ line }) => line?.label);
  return (
    <div className={classes.palette} role="group" aria-label="Labels">
      {[...labels, NO_ACTIVITY].map(({ id, name, key, colour, description }) => (
        <UnstyledButton
          key={id}
          className={classes.label}
          style={{ "--colour": colour }}
          title={description || undefined}
          aria-pressed={id === active}
          aria-keyshortcuts={key || undefined}
          onClick={() => editor.label(id)}
        >
          {key && (
            <Kbd size="xs" aria-hidden>
              {key.toUpperCase()}
            </Kbd>
          )}
          <LabelName name={name} colour={colour} />
          {name.length <= LONGEST_CODE && description && <small>{description}</small>}
        </UnstyledButton>
      ))}
    </div>
  );
}
