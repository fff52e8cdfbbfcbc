import { Anchor, Badge, Box, Button, Code, Group, NativeSelect, Paper, Stack, Text, Title } from "@mantine/core";
import { IconChevronDown, IconChevronUp, IconSend } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Link } from "react-router";
import { IconButton } from "@/components/IconButton";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Pager, usePaging } from "@/components/Pager";
import type { Delivery, Webhook } from "@/lib/api/schema";
import { formatTimestamp } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import { redeliver, useDeliveries } from "./api";

const STATUSES = [
  { value: "pending", label: "Waiting", color: "gray" },
  { value: "delivered", label: "Delivered", color: "green" },
  { value: "failed", label: "Failed", color: "red" },
] as const;

export function Deliveries({ webhook }: { webhook: Webhook }) {
  const [query, change] = useUrlState();
  const status = STATUSES.find(({ value }) => value === query.get("status"))?.value;
  const deliveries = useDeliveries(webhook, status, usePaging());
  return (
    <>
      <Group justify="space-between" mt="md" mb="xs">
        <Title order={2}>Deliveries of the last 30 days</Title>
        <NativeSelect
          aria-label="Status"
          size="xs"
          data={[{ value: "", label: "All" }, ...STATUSES.map(({ value, label }) => ({ value, label }))]}
          value={status ?? ""}
          onChange={(event) => change({ status: event.target.value, page: null })}
        />
      </Group>
      <Paper withBorder>
        <Loaded query={deliveries}>
          {({ results }) =>
            results.length > 0 ? (
              <div className="rows">
                {results.map((delivery) => (
                  <DeliveryRow key={delivery.id} delivery={delivery} isPaused={webhook.is_paused} />
                ))}
              </div>
            ) : (
              <Notice icon={IconSend} title={status ? "None of these" : "Nothing sent yet"}>
                {status ? "Choose All to see the others." : "Send a test to see whether the receiver answers."}
              </Notice>
            )
          }
        </Loaded>
      </Paper>
      <Pager hasNext={Boolean(deliveries.data?.next)} />
    </>
  );
}

function DeliveryRow({ delivery, isPaused }: { delivery: Delivery; isPaused: boolean }) {
  const [query, change] = useUrlState();
  const isOpen = query.get("delivery") === delivery.id;
  const { label, color } = STATUSES.find(({ value }) => value === delivery.status) ?? STATUSES[0];
  const problem = delivery.attempts.at(-1)?.problem;
  const retry = problem && delivery.next_try_at && !isPaused && ` Next try: ${formatTimestamp(delivery.next_try_at)}.`;
  return (
    <Box px="md" py={8}>
      <Group gap="sm" wrap="nowrap">
        <Box flex={1} miw={0}>
          <Group gap="0 10px" align="baseline">
            <Text size="sm" fw={550}>
              {delivery.event}
            </Text>
            <Text size="xs" c="dimmed">
              {formatTimestamp(delivery.created_at)}
            </Text>
          </Group>
          {problem && (
            <Text size="xs" c="dimmed">
              {problem}
              {retry}
            </Text>
          )}
        </Box>
        <Badge color={color}>{label}</Badge>
        <IconButton
          label={`Details of ${delivery.event}`}
          icon={isOpen ? IconChevronUp : IconChevronDown}
          aria-expanded={isOpen}
          onClick={() => change({ delivery: isOpen ? null : delivery.id })}
        />
      </Group>
      {isOpen && <Details delivery={delivery} />}
    </Box>
  );
}

function Details({ delivery }: { delivery: Delivery }) {
  const sending = useMutation({ mutationFn: () => redeliver(delivery.id) });
  return (
    <Stack gap="xs" mt="xs" mb={4}>
      <Code block style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
        {`webhook-id: ${delivery.id}\n\n${JSON.stringify(delivery.payload, null, 2)}`}
      </Code>
      <div>
        {delivery.attempts.map(({ at, status, problem, seconds }) => (
          <Text key={at} size="xs">
            <Text span inherit c="dimmed">
              {formatTimestamp(at)} · {seconds.toFixed(2)} s ·
            </Text>{" "}
            {problem || `The receiver answered ${status}.`}
          </Text>
        ))}
      </div>
      <Group gap="sm">
        <Button variant="default" size="xs" onClick={() => sending.mutate()}>
          {delivery.status === "pending" ? "Send now" : "Send again"}
        </Button>
        {delivery.case && delivery.event !== "case.deleted" && (
          <Anchor component={Link} to={`/cases/${delivery.case}`} size="sm">
            Open the case
          </Anchor>
        )}
      </Group>
    </Stack>
  );
}
