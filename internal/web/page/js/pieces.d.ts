export function portrait(color: Color, kind: string): SVGElement;
