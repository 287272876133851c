package tiles_test

import (
	"fmt"
	"testing/fstest"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/physics/tiles"
	"github.com/mullion/mullion/engine/tilemap"
)

func ExampleAdd() {
	level, err := tilemap.Read(fstest.MapFS{"room.tmx": {Data: []byte(`
<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="rock.png" width="16" height="16"/>
 </tileset>
 <layer name="walls" width="4" height="1"><data encoding="csv">1,0,0,1</data></layer>
</map>`)}}, "room.tmx")
	if err != nil {
		panic(err)
	}
	space := physics.NewSpace(ecs.NewWorld(), physics.Config{Meter: 16})
	err = tiles.Add(space, level, "walls")

	hit, _ := space.Ray(physics.V(24, 8), physics.V(100, 8), 0)
	fmt.Println(hit.Point, err)
	// Output: {48 8} <nil>
}
