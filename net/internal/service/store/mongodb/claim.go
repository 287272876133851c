package mongodb

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

// Use is what a program does with a database. Programs of different uses keep each other out.
type Use string

// The uses, as an error names them.
const (
	Serving Use = "a server"
	Copying Use = "copy-store"
)

const (
	// claimLifetime is how long the claim of a program that has died still counts.
	claimLifetime = 15 * time.Second
	claimInterval = claimLifetime / 3
)

// claimDocument is renewed while its program runs. Its field "renewed" is set
// and compared by MongoDB's clock alone.
type claimDocument struct {
	Use  Use    `bson:"use"`
	Host string `bson:"host"`
}

// Claim marks the database as in use until release is called, or fails if a
// program of another use has. Call release before Close.
func (s *Store) Claim(ctx context.Context, use Use) (release func(), err error) {
	claims, id := s.database.Collection("claims"), bson.M{"_id": rand.Text()}
	host, _ := os.Hostname() // only for the error's sake
	renew := func(ctx context.Context) error {
		update := bson.M{"$set": claimDocument{use, host}, "$currentDate": bson.M{"renewed": true}}
		_, err := claims.UpdateOne(ctx, id, update, options.UpdateOne().SetUpsert(true))
		return err
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	var renewing sync.WaitGroup
	release = func() {
		stop()
		renewing.Wait()
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
		defer cancel()
		_, _ = claims.DeleteOne(ctx, id) // otherwise it runs out
	}
	// Writing before reading means that of two who start together, at least one sees the other.
	err = renew(ctx)
	if err == nil {
		err = checkClaims(ctx, claims, use)
	}
	if err != nil {
		release()
		return nil, err
	}
	renewing.Go(func() {
		for {
			select {
			case <-running.Done():
				return
			case <-time.After(claimInterval):
				_ = renew(running) // an outage shows in every other request
			}
		}
	})
	return release, nil
}

// checkClaims removes the claims that have run out, and fails if one of another use is left.
func checkClaims(ctx context.Context, claims *mongo.Collection, use Use) error {
	expired := bson.M{"$expr": bson.M{"$lt": bson.A{"$renewed", bson.M{"$subtract": bson.A{"$$NOW", claimLifetime.Milliseconds()}}}}}
	if _, err := claims.DeleteMany(ctx, expired); err != nil {
		return err
	}
	var other claimDocument
	err := claims.FindOne(ctx, bson.M{"use": bson.M{"$ne": use}}).Decode(&other)
	switch {
	case errors.Is(err, mongo.ErrNoDocuments):
		return nil
	case err != nil:
		return err
	}
	return fmt.Errorf("the MongoDB database %s is in use by %s on %s: stop that first, or wait %v if it was killed",
		claims.Database().Name(), other.Use, other.Host, claimLifetime)
}
