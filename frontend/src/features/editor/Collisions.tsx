import { Alert, Anchor, Button, Group, Text } from "@mantine/core";
import { IconUsers } from "@tabler/icons-react";
import { LabelName } from "@/components/LabelName";
import type { Collision, Label } from "@/lib/api/schema";
import { formatClock } from "@/lib/format";
import { useStore } from "@/lib/store";
import type { Editor } from "./editor";

const SHOWN = 3;
const SETTLED_AT_ONCE = 900; // the server's limit

/** The stretches where someone else was first, each with what this person wanted there. */
export function Collisions({ editor, labels }: { editor: Editor; labels: Label[] }) {
  const collisions = useStore(editor.draft, (state) => state.collisions);
  if (collisions.length === 0) return null;

  function visit(collision: Collision) {
    editor.stop();
    editor.frame(collision);
    editor.controls.playhead.seek(collision.start);
  }

  const choices = (these: Collision[], suffix = "") => (
    <Group gap={6}>
      <Button size="compact-xs" variant="default" onClick={() => editor.settle(these, "mine")}>
        Use mine{suffix}
      </Button>
      <Button size="compact-xs" variant="default" onClick={() => editor.settle(these, "theirs")}>
        Keep theirs{suffix}
      </Button>
    </Group>
  );

  return (
    <Alert color="yellow" py={6} icon={<IconUsers size={18} />} aria-label="Edits that collided">
      {collisions.slice(0, SHOWN).map((collision) => {
        const label = labels.find(({ id }) => id === collision.label);
        return (
          <Group key={collision.id} justify="space-between" gap={6} py={2}>
            <Text inherit>
              {collision.rival || "Another window"} changed{" "}
              <Anchor component="button" inherit c="inherit" underline="always" onClick={() => visit(collision)}>
                {formatClock(collision.start, 1)} to {formatClock(collision.end, 1)}
              </Anchor>{" "}
              before your edit arrived. Yours was{" "}
              <LabelName name={label?.name ?? "No activity"} colour={label?.colour} />.
            </Text>
            {choices([collision])}
          </Group>
        );
      })}
      {collisions.length > SHOWN && (
        <Group justify="space-between" gap={6} py={2}>
          <Text inherit>And {collisions.length - SHOWN} more.</Text>
          {choices(collisions.slice(0, SETTLED_AT_ONCE), " everywhere")}
        </Group>
      )}
    </Alert>
  );
}
