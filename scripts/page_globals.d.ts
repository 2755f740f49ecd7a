// What base.html gives every page: Django's catalogue of translations, and htmx.
declare function gettext(text: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function pgettext(context: string, text: string): string;
declare function interpolate(pattern: string, values: unknown[]): string;
declare function interpolate(pattern: string, values: Record<string, unknown>, named: true): string;
declare const htmx: typeof import("htmx.org").default;
