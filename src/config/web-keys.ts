export const webKeys = {};
