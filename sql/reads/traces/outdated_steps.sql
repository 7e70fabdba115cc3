-- What these executions have sent in steps that today's version of their workflow does not have.
select step || ' (' || kind || ')' as name, count(*)
from signalbox.outdated_steps(:executions::uuid[])
where kind in ('deliver', 'emit', 'call', 'invoke')
group by step, kind
