package protocol

// serveUCI is the [frontEnd] for UCI.
func serveUCI(lines <-chan inputLine, out *lineWriter) {
	for line := range lines {
		out.printf("info string error: unknown command %s", quote(line.text))
	}
}
