# ClickHouse's client.
effects: runs-sql
stdin: sql
flags: -q|--query=sql -h|--host= --port= -u|--user= --password= -d|--database= -f|--format= -s|--secure
