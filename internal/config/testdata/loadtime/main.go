// Command loadtime prints how long a config takes to load. It builds in the released tree too.
package main

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/llmcanary/llmcanary/internal/config"
)

func main() {
	start := time.Now()
	cfg, err := config.Load(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(cfg.Targets), time.Since(start).Seconds())
}
