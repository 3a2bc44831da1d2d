x-a: &a [*a]
steps: [{ do: back }]
