import { Autocomplete } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import type { StaffMember } from "@/lib/api/schema";

// prettier-ignore
const ROLES = ["Surgeon", "Assistant", "Scrub nurse", "Circulating nurse", "Anaesthetist", "Anaesthetic nurse", "Technician", "Student", "Visitor"];

interface RoleDialogProps {
  person: StaffMember;
  save: (role: string) => Promise<unknown>;
  onClose: () => void;
}

export function RoleDialog({ person, save, onClose }: RoleDialogProps) {
  const form = useForm({ initialValues: { role: person.role } });
  return (
    <Dialog title={`Name ${person.name}`} onClose={onClose}>
      <Form form={form} save={({ role }) => save(role.trim())} onSaved={onClose} onCancel={onClose}>
        <Autocomplete
          label="Role"
          description="A role, never a name, so that the track stays anonymous. Leave it empty to remove it."
          data={ROLES}
          openOnFocus={false}
          data-autofocus
          {...form.getInputProps("role")}
        />
      </Form>
    </Dialog>
  );
}
