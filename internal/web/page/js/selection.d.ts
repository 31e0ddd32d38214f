export function attempt(from: string, to: string): void;
