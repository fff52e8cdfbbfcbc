import { ActionIcon, type ActionIconProps, type ElementProps } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import type { Ref } from "react";

interface IconButtonProps extends ActionIconProps, ElementProps<"button", keyof ActionIconProps> {
  label: string;
  icon: Icon;
  ref?: Ref<HTMLButtonElement>;
}

export function IconButton({ label, icon: Picture, ...rest }: IconButtonProps) {
  return (
    <ActionIcon variant="subtle" color="gray" aria-label={label} title={label} {...rest}>
      <Picture size={17} stroke={1.75} />
    </ActionIcon>
  );
}
