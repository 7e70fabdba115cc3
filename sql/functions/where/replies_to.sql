-- The last replies, if they are JSON: to an effect, or else to those of an execution, or else to those of an event.
create or replace function signalbox.replies_to(p_event_id uuid, p_execution_id uuid, p_effect_id bigint) returns setof jsonb
language sql stable as $$
    select signalbox.as_json(coalesce(
               (select reply from signalbox.calls where effect_id = f.id),
               (select reply from signalbox.effect_attempts
                where effect_id = coalesce((select digest_id from signalbox.digest_members where effect_id = f.id), f.id) and not late
                order by token desc limit 1)))
    from (select p_effect_id where p_effect_id is not null
          union all
          select id from signalbox.effect_ledger where p_effect_id is null and execution_id = p_execution_id
          union all
          select id from signalbox.effect_ledger where p_effect_id is null and p_execution_id is null and event_id = p_event_id) f(id)
$$;
