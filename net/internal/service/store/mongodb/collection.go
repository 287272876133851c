package mongodb

import (
	"context"
	"errors"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mullion/mullion/net/internal/service/hub/account"
)

// document is the stored form of an R.
type document[R any] interface{ record() R }

// collection reads its documents as the hub's records.
type collection[D document[R], R any] struct{ *mongo.Collection }

func (c collection[D, R]) each(ctx context.Context, filter bson.M, visit func(R) error, how ...options.Lister[options.FindOptions]) (err error) {
	cursor, err := c.Find(ctx, filter, how...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cursor.Close(ctx)) }()
	for cursor.Next(ctx) {
		var d D
		if err := cursor.Decode(&d); err != nil {
			return err
		}
		if err := visit(d.record()); err != nil {
			return err
		}
	}
	return cursor.Err()
}

func (c collection[D, R]) all(ctx context.Context, filter bson.M, how ...options.Lister[options.FindOptions]) ([]R, error) {
	var records []R
	err := c.each(ctx, filter, func(r R) error {
		records = append(records, r)
		return nil
	}, how...)
	return records, err
}

func (c collection[D, R]) one(ctx context.Context, filter bson.M) (record R, err error) {
	var d D
	switch err := c.FindOne(ctx, filter).Decode(&d); {
	case errors.Is(err, mongo.ErrNoDocuments):
		return record, account.ErrNotFound
	case err != nil:
		return record, err
	}
	return d.record(), nil
}

func (c collection[D, R]) put(ctx context.Context, filter bson.M, d D) error {
	_, err := c.ReplaceOne(ctx, filter, d, options.Replace().SetUpsert(true))
	return err
}

// insert reports a clash with a unique index as added == false.
func (c collection[D, R]) insert(ctx context.Context, d D) (added bool, err error) {
	_, err = c.InsertOne(ctx, d)
	// The driver also calls it a duplicate when the write concern failed as well;
	// but then the document that is in the way may not be durable.
	if failure, ok := errors.AsType[mongo.WriteException](err); ok && failure.WriteConcernError == nil && mongo.IsDuplicateKeyError(err) {
		return false, nil
	}
	return err == nil, err
}

func aggregate[Row any](ctx context.Context, c *mongo.Collection, stages ...bson.M) (rows []Row, err error) {
	cursor, err := c.Aggregate(ctx, stages)
	if err != nil {
		return nil, err
	}
	err = cursor.All(ctx, &rows)
	return rows, err
}

// involving selects the links or messages of one player.
func involving(id account.ID) bson.M {
	return bson.M{"$or": []bson.M{{"low": id}, {"high": id}}}
}

// between selects the link or the messages of two players.
func between(a, b account.ID) bson.M { return bson.M{"low": min(a, b), "high": max(a, b)} }
