import { Button, Select } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Link } from "react-router";
import { asOptions } from "@/lib/api/directory";
import type { Case, Room } from "@/lib/api/schema";
import { chooseRoom } from "./api";

export function RoomChoice({ kase, rooms }: { kase: Case; rooms: Room[] }) {
  const choosing = useMutation({ mutationFn: (room: string | null) => chooseRoom(kase.id, room) });
  if (rooms.length === 0) {
    return (
      <Button component={Link} to="/rooms">
        Set up a room
      </Button>
    );
  }
  return (
    <Select
      aria-label="Room"
      placeholder="Choose the room"
      data={asOptions(rooms)}
      value={kase.room ?? null}
      onChange={(room) => choosing.mutate(room)}
      disabled={choosing.isPending}
      allowDeselect={false}
      clearable
    />
  );
}
