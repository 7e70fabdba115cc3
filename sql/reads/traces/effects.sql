-- Effects with their channel's state: one by :key, up to 100 of an :event or an :execution, or these :ids.
select f.id, f.effect_key, signalbox.delivery_id(coalesce(d.effect_key, f.effect_key)) as delivery_id,
       coalesce(d.id, f.id) as sent_id, d.effect_key as digest, d.digest_size, coalesce(d.waits_for = 'window', false) as is_gathering, f.order_key, f.expires_at,
       ahead.effect_key as ahead_key, ahead.status as ahead_status,
       case when f.waits_for in ('worker', 'decision') then signalbox.held_behind(f.channel_id, f.order_key) end as held,
       f.event_id, f.execution_id, f.status, coalesce(d.attempts, f.attempts) as attempts, f.reason, f.route, f.step, f.created_at,
       coalesce(d.due_at, f.due_at) as due_at, coalesce(d.sending_at, f.sending_at) as sending_at, f.settled_at, f.settled_by, f.original_key,
       coalesce(f.cause = 'attempt', false) as is_by_attempt, f.is_erased, f.is_resolution,
       coalesce(f.waits_for = 'turn', false) and ahead.effect_key is null as is_in_line,
       (select true from signalbox.muted_alerts where effect_id = f.id) is true as awaits_unmute,
       (select min(due_at) from signalbox.fallbacks where effect_id = f.id) as falls_back_at,
       (select name from signalbox.channels where id = (select channel_id from signalbox.effect_ledger where id = f.fallback_for)) as stands_in_for,
       (select min(fired_as) from signalbox.fallbacks where effect_id = coalesce(f.fallback_for, f.id)) as fell_back_as,
       coalesce(d.owner, f.owner) as owner, c.name as channel, c.kind,
       s.paused_at is not null as paused,
       (select min(problems ->> c.name) from signalbox.live_workers) as problem,
       o.problem_id, o.answer as verify_answer, v.broken as verify_broken,
       case when o.ask_from is not null and o.at + v.ask_for > signalbox.statement_time() then o.at + v.ask_for end as verified_until
from (select * from signalbox.ledger_rows
      where (:key::text is null or effect_key = :key) and (:event::uuid is null or event_id = :event)
        and (:execution::uuid is null or execution_id = :execution) and (:ids::bigint[] is null or id = any(:ids))
      order by id + 0 limit coalesce(cardinality(:ids), 100)) f
join signalbox.channels c on c.id = f.channel_id
left join lateral (select * from signalbox.ledger_rows where id = coalesce(f.digest_id, f.id) and digest_size is not null offset 0) d on true
left join lateral (select (select effect_key from signalbox.effect_ledger where id = effect_id), status from signalbox.open_effects
                   where f.waits_for = 'turn' and channel_id = f.channel_id and order_key = f.order_key
                   order by waits_for = 'turn', effect_id limit 1) ahead on ahead.effect_key <> f.effect_key
left join signalbox.channel_states s on s.channel_id = c.id
left join lateral (select * from signalbox.open_failures where effect_id = coalesce(d.id, f.id) offset 0) o on true
left join signalbox.channel_verifications v on v.id = c.id and f.status = 'ambiguous'
order by f.id
