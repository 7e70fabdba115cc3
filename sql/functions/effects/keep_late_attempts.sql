-- Keeps as evidence those of settle_effects' attempts that came after their lease was lost. Changes no effect.
create or replace function signalbox.keep_late_attempts(p_worker text, p_attempts jsonb) returns void
language sql volatile as $$
    insert into signalbox.effect_attempts (effect_id, token, started_at, finished_at, code, late, outcome, worker, reply, error)
    select a.id, a.token, lost.started_at, signalbox.now(), a.code, true, a.outcome, p_worker,
           case when not origin.is_erased then a.reply end, case when not origin.is_erased then a.error end
    from jsonb_to_recordset(p_attempts) a(id bigint, token bigint, outcome text, code integer, reply text, error text)
    -- reclaim_expired_leases wrote this row for the worker. If it equals the attempt, the call is only a repeat.
    cross join lateral (select * from signalbox.effect_attempts where effect_id = a.id and token = a.token and not late offset 0) lost
    -- The reply may quote what has been erased since.
    cross join lateral (select f.is_erased or (select erased from signalbox.event_log where id = f.event_id) is not null as is_erased
                        from signalbox.effect_ledger f where id = a.id offset 0) origin
    where lost.worker = p_worker and (lost.outcome, lost.error) is distinct from (a.outcome, a.error)
    on conflict do nothing
$$;
