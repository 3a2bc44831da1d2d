// Stockroom serves the demo app.
package main

import (
	"flag"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/flowctl/flowctl/examples/demo"
)

func main() {
	address := flag.String("addr", "127.0.0.1:8790", "address to listen on")
	flag.Parse()

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("Stockroom is at http://%s", listener.Addr())
	server := &http.Server{Handler: demo.Handler(), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}
