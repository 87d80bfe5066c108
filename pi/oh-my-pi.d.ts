// oh-my-pi supplies these to its extensions. Only `npm run test:hosts` installs it, so its own types are not at hand.

declare module "@oh-my-pi/pi-coding-agent" {
  export function getKeybindings(): unknown;
}

declare module "@oh-my-pi/pi-tui/driver/input/keys" {
  export function decodeKey(data: string, context: object): { id: string; kind: string } | null;
}

declare module "@oh-my-pi/pi-tui/text/width" {
  export function truncate(text: string, width: number, ellipsis: string, pad?: boolean): string;
  export function visibleWidth(text: string): number;
  export function wrap(text: string, width: number): string[];
}
