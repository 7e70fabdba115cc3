-- Up to 100 effects with their channel's state: one by :key, or those of an :event or an :execution.
select f.id, f.effect_key, signalbox.delivery_id(f.effect_key) as delivery_id,
       f.event_id, f.execution_id, f.status, f.attempts, f.reason, f.route, f.step, f.created_at,
       f.due_at, f.sending_at, f.settled_at, f.settled_by, f.original_key, f.owner, c.name as channel, c.kind,
       s.paused_at is not null as paused,
       (select min(problems ->> c.name) from signalbox.live_workers) as problem,
       o.problem_id, o.answer as verify_answer, v.broken as verify_broken,
       case when o.ask_from is not null and o.at + v.ask_for > signalbox.statement_time() then o.at + v.ask_for end as verified_until
from (select * from signalbox.effect_ledger
      where (:key::text is null or effect_key = :key) and (:event::uuid is null or event_id = :event)
        and (:execution::uuid is null or execution_id = :execution)
      order by id + 0 limit 100) f
join signalbox.channels c on c.id = f.channel_id
left join signalbox.channel_states s on s.channel_id = c.id
left join lateral (select * from signalbox.open_failures where effect_id = f.id offset 0) o on true
left join signalbox.channel_verifications v on v.id = c.id and f.status = 'ambiguous'
order by f.id
