export const ALLOWED = [];
