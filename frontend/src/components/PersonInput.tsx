import { Autocomplete, type AutocompleteProps } from "@mantine/core";
import { allRows, api, unwrap } from "@/lib/api/client";
import { usePeople } from "@/lib/api/directory";
import { useSession } from "@/lib/api/session";

/** One person, by name. An admin may also type a new one. */
export function PersonInput(props: AutocompleteProps) {
  const names = new Set(usePeople().data?.map(({ name }) => name));
  const placeholder = useSession().isAdmin ? "Who operated: any name" : "Who operated";
  return <Autocomplete data={[...names]} limit={8} maxLength={200} placeholder={placeholder} {...props} />;
}

const plain = (name: string) => name.trim().replaceAll(/\s+/g, " ").toLowerCase();

/** For each name, its person as a case's participants: none where it is empty. Those who are new are added. */
export async function participantsNamed(names: string[], mayAdd: boolean): Promise<string[][]> {
  const people = await allRows((query) => api.GET("/api/v1/people/", { params: { query } }));
  const called = (name: string) => people.filter((person) => plain(person.name) === plain(name));
  for (const name of names.filter(plain)) {
    if (called(name).length > 1) throw new Error(`Several people are called ${name}. An admin can rename one.`);
    if (called(name).length > 0) continue;
    if (!mayAdd) throw new Error(`Nobody is called ${name}. An admin can add them under People.`);
    people.push(await unwrap(api.POST("/api/v1/people/", { body: { name: name.trim() } })));
  }
  return names.map((name) => called(name).map(({ id }) => id));
}
