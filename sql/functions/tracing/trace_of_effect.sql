-- trace_of for an effect, which is that of its execution or else of its event.
create or replace function signalbox.trace_of_effect(f signalbox.effect_ledger)
returns table (trace_id text, parent_id text, parent_flags text, trace_state text)
language sql stable as $$
    select t.*
    from (select metadata, root_id from signalbox.heritage_of(f.execution_id)
          union all
          select metadata, coalesce(root_id, id) from signalbox.event_log where id = f.event_id
          limit 1) origin, signalbox.trace_of(metadata, root_id) t
$$;
