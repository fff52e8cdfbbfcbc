import { Paper, SimpleGrid, Text, Title } from "@mantine/core";
import { Link } from "react-router";
import { Page } from "@/components/Page";
import type { ProcedureOptions } from "@/lib/api/schema";
import classes from "./Editor.module.css";

export function TemplateChoice({ options: { templates, colours } }: { options: ProcedureOptions }) {
  const to = (template: string) => `?${new URLSearchParams({ template })}`;
  return (
    <Page
      title="Add a procedure"
      summary="Start from the nearest one. You can change all of it afterwards."
      width={960}
    >
      <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }} spacing="sm">
        {templates.map(({ name, summary, tracks }) => {
          const labels = tracks.flatMap((track) => track.labels);
          return (
            <Paper key={name} component={Link} to={to(name)} withBorder p="md" className={classes.template}>
              <Title order={2}>{name}</Title>
              <Text size="sm">{summary}</Text>
              <Text size="xs" c="dimmed" lineClamp={2} mb="auto">
                {labels.map(({ name, description }) => (/^G\d+$/.test(name) ? description : name)).join(" · ")}
              </Text>
              <div className={classes.strip}>
                {labels.map((label, index) => (
                  <i key={label.name} style={{ background: colours[index % colours.length] }} />
                ))}
              </div>
            </Paper>
          );
        })}
        <Paper component={Link} to={to("none")} withBorder p="md" className={`${classes.template} ${classes.blank}`}>
          <Title order={2}>Start from nothing</Title>
          <Text size="sm">Type or paste the steps of your own operation or exercise.</Text>
        </Paper>
      </SimpleGrid>
    </Page>
  );
}
