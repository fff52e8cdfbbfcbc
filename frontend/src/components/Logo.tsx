import { Group, Text } from "@mantine/core";

export function Logo({ size = 24 }: { size?: number }) {
  return (
    <Group gap={8} wrap="nowrap">
      <img src={`${import.meta.env.BASE_URL}icon.svg`} width={size} height={size} alt="" />
      <Text span fw={650} fz={size * 0.66} lts={-0.2}>
        Maneuvra
      </Text>
    </Group>
  );
}
