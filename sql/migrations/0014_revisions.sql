-- Where a revision came from and why, and what apply_definitions was given, so that SQL can bring it back.
alter table signalbox.definition_revisions add column origin text, add column note text, add column compiled jsonb;
update signalbox.definition_revisions r
set origin = (select subject from signalbox.audit_log
              where action = 'apply definitions' and actor = r.applied_by and at <= r.applied_at order by id desc limit 1);

-- When each route last made an effect, which from now on is counted.
insert into signalbox.counter_totals (metric, subject, value, changed_at)
select 'routed', route, count(*), max(created_at) from signalbox.effect_ledger where route is not null group by route;

-- Functions and views: 81a49c323a1508e9d93435ea964935b449bf8b039fa01062f2b0989ce012dc57
