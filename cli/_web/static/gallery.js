// The Gallery screen.

export function open() {}

export function close() {}
