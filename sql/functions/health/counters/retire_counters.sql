-- For maintenance: ends the counters of event names of which no event is left. What they had counted goes to
-- "retired.<metric>", so that the totals never fall.
create or replace function signalbox.retire_counters() returns void
language plpgsql volatile as $$
begin
    perform pg_advisory_xact_lock(x'5369676e616c0002'::bigint), signalbox.fold_counter_deltas();
    with retired as (
        delete from signalbox.counter_totals t
        where metric in ('emitted', 'dedupe_hits') and (select true from signalbox.event_log where name = t.subject limit 1) is null
        returning metric, value
    )
    insert into signalbox.counter_deltas select signalbox.now(), sum(value), 'retired.' || metric, 'events' from retired group by metric;
end
$$;
