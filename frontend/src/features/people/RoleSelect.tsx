import { NativeSelect, type NativeSelectProps } from "@mantine/core";
import type { Member } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";

const ROLES: Record<Member["role"], string> = {
  trainee: "Sees their own cases and the reference cases.",
  faculty: "Sees every case, chooses references and trains models.",
  admin: "Does all that faculty do, and manages people and procedures.",
};

export function RoleSelect(props: NativeSelectProps) {
  return (
    <NativeSelect
      label="Role"
      description={ROLES[props.value as Member["role"]]}
      inputWrapperOrder={["label", "input", "description", "error"]}
      data={Object.keys(ROLES).map((value) => ({ value, label: capitalize(value) }))}
      {...props}
    />
  );
}
