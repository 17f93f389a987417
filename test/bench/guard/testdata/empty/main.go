// Command empty is the yardstick for what any Go program costs to start.
package main

func main() {}
