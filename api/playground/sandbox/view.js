export const startSandbox = () => ({ hint: "", controls: [], save: () => ({}) });
