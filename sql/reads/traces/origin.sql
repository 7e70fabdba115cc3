-- The payload or input that a row's fields are those of.
select payload::text, metadata::text from signalbox.origin_of(:event::uuid, :execution::uuid)
