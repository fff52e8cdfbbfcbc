import { Button, NavLink, Paper, Stack } from "@mantine/core";
import { IconChevronRight, IconDoor, IconPlus } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { useRooms } from "@/lib/api/directory";
import { RoomDialog } from "./RoomDialog";
import { describeRoom } from "./wording";

/** `children` follow the list. */
export function RoomList({ children }: { children: ReactNode }) {
  const [isAdding, setAdding] = useState(false);
  const add = (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setAdding(true)}>
      Add a room
    </Button>
  );
  return (
    <Page title="Rooms" summary="Operating rooms whose cameras follow the staff." actions={add} width={960}>
      <Stack gap="sm">
        <Paper withBorder className="rows" style={{ overflow: "hidden" }}>
          <Loaded query={useRooms()}>
            {(rooms) =>
              rooms.length > 0 ? (
                rooms.map((room) => (
                  <NavLink
                    key={room.id}
                    component={Link}
                    to={`/rooms/${room.id}`}
                    label={room.name}
                    description={describeRoom(room)}
                    rightSection={<IconChevronRight size={16} />}
                    styles={{ label: { fontWeight: 550 } }}
                    px="md"
                    py={10}
                  />
                ))
              ) : (
                <Notice icon={IconDoor} title="No rooms yet">
                  Add a room and calibrate its cameras once. Each case recorded there then shows who was where, and how
                  often the doors were used.
                </Notice>
              )
            }
          </Loaded>
        </Paper>
        {children}
      </Stack>
      {isAdding && <RoomDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
