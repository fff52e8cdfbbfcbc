import { Checkbox, NativeSelect, Stack, Text, Textarea } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Form } from "@/components/Form";
import { api, unwrap } from "@/lib/api/client";
import { asOptions, usePeople } from "@/lib/api/directory";
import type { Case, Rubric } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { useUrlState } from "@/lib/url-state";
import { useReviewers } from "./api";
import { rangeOf } from "./wording";

interface StartReviewProps {
  kase: Case;
  rubrics: Rubric[];
  span: { start: number; end: number } | null;
  /** Asks others, where the user would otherwise rate it. */
  asks: boolean;
}

export function StartReview({ kase, rubrics, span, asks }: StartReviewProps) {
  const { person: user, isStaff } = useSession();
  const [, change] = useUrlState();
  const people = (usePeople().data ?? []).filter(
    ({ id }) => kase.participants.includes(id) && (asks || id !== user.id),
  );
  const form = useForm({
    initialValues: { person: "", rubric: rubrics[0]?.id ?? "", reviewers: [] as string[], message: "" },
  });
  const person = (people.find(({ id }) => id === form.values.person) ?? people[0])?.id;
  const reviewers = (useReviewers().data ?? []).filter((reviewer) => reviewer.person !== person);

  async function save({ rubric, reviewers, message }: typeof form.values) {
    const body = { case: kase.id, rubric, person, ...span };
    if (asks) await unwrap(api.POST("/api/v1/review-requests/", { body: { ...body, reviewers, message } }));
    else change({ assessment: (await unwrap(api.POST("/api/v1/assessments/", { body }))).id });
    form.setValues({ reviewers: [], message: "" });
  }

  return (
    <Form form={form} save={save} submitLabel={asks ? "Send the request" : "Start rating"}>
      <Text size="sm" c="dimmed" mt={4}>
        {span
          ? `For ${rangeOf(span)}, the range chosen on the timeline.`
          : "For the whole case. Choose a range on the timeline for a part of it."}
      </Text>
      {isStaff && people.length > 0 && (
        <NativeSelect label="Whose work" data={asOptions(people)} {...form.getInputProps("person")} value={person} />
      )}
      <NativeSelect label="Rubric" data={asOptions(rubrics)} {...form.getInputProps("rubric")} />
      {asks && (
        <>
          <Checkbox.Group
            label="Ask"
            description="Those you name may watch this case’s footage as you may, even if it is not cleared. With nobody named, all faculty are asked, and see only cleared footage."
            {...form.getInputProps("reviewers")}
          >
            <Stack gap={8} mt={8} mah={220} style={{ overflowY: "auto" }}>
              {reviewers.map(({ id, name }) => (
                <Checkbox key={id} value={id} label={name} />
              ))}
            </Stack>
          </Checkbox.Group>
          <Textarea label="What to look at (optional)" rows={2} maxLength={2000} {...form.getInputProps("message")} />
        </>
      )}
    </Form>
  );
}
