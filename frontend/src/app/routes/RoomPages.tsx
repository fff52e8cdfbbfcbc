import type { ReactNode } from "react";
import { useParams } from "react-router";
import { Loaded } from "@/components/Loaded";
import { NotFound } from "@/components/Refusals";
import { PoseWeightsCard } from "@/features/procedures/PoseWeightsCard";
import { useCameras } from "@/features/rooms/api";
import { Calibrator } from "@/features/rooms/Calibrator";
import { RoomDetails } from "@/features/rooms/RoomDetails";
import { RoomList } from "@/features/rooms/RoomList";
import { useRooms } from "@/lib/api/directory";
import type { Room } from "@/lib/api/schema";

export function RoomsPage() {
  return (
    <RoomList>
      <PoseWeightsCard />
    </RoomList>
  );
}

export const RoomPage = () => <RoomOfAddress>{(room) => <RoomDetails key={room.id} room={room} />}</RoomOfAddress>;
export const CameraPage = () => <RoomOfAddress>{(room) => <CameraOfAddress room={room} />}</RoomOfAddress>;

function RoomOfAddress({ children }: { children: (room: Room) => ReactNode }) {
  const { id } = useParams();
  return (
    <Loaded query={useRooms()}>
      {(rooms) => {
        const room = rooms.find((candidate) => candidate.id === id);
        return room ? children(room) : <NotFound title="There is no such room">It may have been deleted.</NotFound>;
      }}
    </Loaded>
  );
}

function CameraOfAddress({ room }: { room: Room }) {
  const { camera: id } = useParams();
  return (
    <Loaded query={useCameras(room.id)}>
      {(cameras) => {
        const camera = cameras.find((candidate) => candidate.id === id);
        if (camera) return <Calibrator key={id} room={room} camera={camera} />;
        return <NotFound title="There is no such camera">It may have been deleted.</NotFound>;
      }}
    </Loaded>
  );
}
