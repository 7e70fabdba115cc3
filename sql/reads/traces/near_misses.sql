-- Recent events of the awaited name that an execution's filter turned away, closest first.
select event_id as id, emitted_at, differences from signalbox.near_misses(:id::uuid, :limit::integer)
