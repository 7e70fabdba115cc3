-- Locks what a batch would remove, so that nobody revives it meanwhile. Returns the events and invoked executions of
-- which it got every part. The others are in someone's hands, and stay until the next run.
create or replace function signalbox.lock_history(p_event_ids uuid[], p_execution_ids uuid[], p_effect_ids bigint[]) returns uuid[]
language sql volatile as $$
    select array(
        (select * from (select id from signalbox.event_log where id = any (p_event_ids) for update skip locked) free
         union all
         select id from signalbox.execution_log where id = any (p_execution_ids) and event_id is null)
        except
        select coalesce(event_id, id) from signalbox.execution_log x
        where id = any (p_execution_ids)
          and (select true from signalbox.execution_outcomes where execution_id = x.id for update skip locked) is null
        except
        select coalesce(event_id, execution_id) from signalbox.effect_ledger f
        where id = any (p_effect_ids)
          and (coalesce((select true from signalbox.effect_outcomes where effect_id = f.id for update skip locked),
                        (select true from signalbox.open_effects where effect_id = f.id for update skip locked)) is null
               or (select true from signalbox.inbox_messages where effect_id = f.id)
                  and (select true from signalbox.inbox_messages where effect_id = f.id for update skip locked) is null))
$$;
