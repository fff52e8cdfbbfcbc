import { Alert, Button, Code, CopyButton, Group } from "@mantine/core";

/** Something that the server shows only once, to be copied. */
export function Secret({ value, title = "Copy it now: it is shown only once" }: { value: string; title?: string }) {
  return (
    <Alert title={title} py="xs">
      <Group gap="xs" justify="space-between">
        <Code style={{ overflowWrap: "anywhere", userSelect: "all", whiteSpace: "pre-wrap" }}>{value}</Code>
        <CopyButton value={value}>
          {({ copied, copy }) => (
            <Button size="compact-xs" onClick={copy}>
              {copied ? "Copied" : "Copy"}
            </Button>
          )}
        </CopyButton>
      </Group>
    </Alert>
  );
}
